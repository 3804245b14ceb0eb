namespace Nursery
{
    public partial class DeliveryForm : System.Windows.Forms.Form
    {
        public DeliveryForm()
        {
            InitializeComponent();
        }
    }
}
