using System.Drawing;
using System.Windows.Forms;

namespace Nursery
{
    partial class StockWindow
    {
        private void InitializeComponent()
        {
            beds = new TreeView();
            water = new Button();
            feed = new Button();
            carePage = new TabPage();
            priceLabel = new Label();
            price = new NumericUpDown();
            priceGrid = new TableLayoutPanel();
            pricePage = new TabPage();
            pages = new TabControl();
            split = new SplitContainer();
            close = new Button();
            SuspendLayout();
            // 
            // beds
            // 
            beds.Dock = DockStyle.Fill;
            beds.Location = new Point(0, 0);
            beds.Name = "beds";
            beds.Size = new Size(150, 300);
            beds.TabIndex = 0;
            // 
            // water
            // 
            water.Location = new Point(8, 8);
            water.Name = "water";
            water.Size = new Size(75, 23);
            water.TabIndex = 0;
            water.Text = "Water";
            // 
            // feed
            // 
            feed.Location = new Point(89, 8);
            feed.Name = "feed";
            feed.Size = new Size(75, 23);
            feed.TabIndex = 1;
            feed.Text = "Feed";
            // 
            // carePage
            // 
            carePage.Controls.Add(feed);
            carePage.Controls.Add(water);
            carePage.Location = new Point(4, 22);
            carePage.Name = "carePage";
            carePage.Size = new Size(338, 274);
            carePage.TabIndex = 0;
            carePage.Text = "Care";
            // 
            // priceLabel
            // 
            priceLabel.Location = new Point(3, 0);
            priceLabel.Name = "priceLabel";
            priceLabel.Size = new Size(60, 23);
            priceLabel.TabIndex = 0;
            priceLabel.Text = "Price";
            // 
            // price
            // 
            price.Location = new Point(69, 3);
            price.Name = "price";
            price.Size = new Size(120, 20);
            price.TabIndex = 1;
            // 
            // priceGrid
            // 
            priceGrid.ColumnCount = 2;
            priceGrid.Controls.Add(priceLabel, 0, 0);
            priceGrid.Controls.Add(price, 1, 0);
            priceGrid.Location = new Point(8, 8);
            priceGrid.Name = "priceGrid";
            priceGrid.Size = new Size(300, 60);
            priceGrid.TabIndex = 0;
            // 
            // pricePage
            // 
            pricePage.Controls.Add(priceGrid);
            pricePage.Location = new Point(4, 22);
            pricePage.Name = "pricePage";
            pricePage.Size = new Size(338, 274);
            pricePage.TabIndex = 1;
            pricePage.Text = "Prices";
            // 
            // pages
            // 
            pages.Controls.Add(carePage);
            pages.Controls.Add(pricePage);
            pages.Dock = DockStyle.Fill;
            pages.Location = new Point(0, 0);
            pages.Name = "pages";
            pages.Size = new Size(346, 300);
            pages.TabIndex = 0;
            // 
            // split
            // 
            split.Panel1.Controls.Add(beds);
            split.Panel2.Controls.Add(pages);
            split.Dock = DockStyle.Top;
            split.Location = new Point(0, 0);
            split.Name = "split";
            split.Size = new Size(500, 300);
            split.SplitterDistance = 150;
            split.TabIndex = 0;
            // 
            // close
            // 
            close.Location = new Point(413, 365);
            close.Name = "close";
            close.Size = new Size(75, 23);
            close.TabIndex = 1;
            close.Text = "Close";
            // 
            // StockWindow
            // 
            ClientSize = new Size(500, 400);
            Controls.Add(close);
            Controls.Add(split);
            Name = "StockWindow";
            Text = "Stock";
            ResumeLayout(false);
        }

        private TreeView beds;
        private Button water;
        private Button feed;
        private TabPage carePage;
        private Label priceLabel;
        private NumericUpDown price;
        private TableLayoutPanel priceGrid;
        private TabPage pricePage;
        private TabControl pages;
        private SplitContainer split;
        private Button close;
    }
}
