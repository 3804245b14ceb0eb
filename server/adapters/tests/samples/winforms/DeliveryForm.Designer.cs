namespace Nursery
{
    partial class DeliveryForm
    {
        private void InitializeComponent()
        {
            System.ComponentModel.ComponentResourceManager resources = new System.ComponentModel.ComponentResourceManager(typeof(DeliveryForm));
            this.streetLabel = new System.Windows.Forms.Label();
            this.street = new System.Windows.Forms.TextBox();
            this.send = new System.Windows.Forms.Button();
            this.SuspendLayout();
            // 
            // streetLabel
            // 
            resources.ApplyResources(this.streetLabel, "streetLabel");
            this.streetLabel.Name = "streetLabel";
            // 
            // street
            // 
            resources.ApplyResources(this.street, "street");
            this.street.Name = "street";
            // 
            // send
            // 
            resources.ApplyResources(this.send, "send");
            this.send.Name = "send";
            // 
            // DeliveryForm
            // 
            resources.ApplyResources(this, "$this");
            this.Controls.Add(this.send);
            this.Controls.Add(this.street);
            this.Controls.Add(this.streetLabel);
            this.Name = "DeliveryForm";
            this.ResumeLayout(false);
        }

        private System.Windows.Forms.Label streetLabel;
        private System.Windows.Forms.TextBox street;
        private System.Windows.Forms.Button send;
    }
}
